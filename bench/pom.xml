<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keelson</groupId>
    <artifactId>keelson</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>keelson-bench</artifactId>
  <description>The benchmarks, which ./dev bench runs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-json</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-supervisor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.update4j</groupId>
      <artifactId>update4j</artifactId>
      <version>1.5.9</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>bench</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>-classpath %classpath dev.keelson.bench.Main ${benchmarks}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

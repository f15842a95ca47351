<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keelson</groupId>
    <artifactId>keelson</artifactId>
    <version>0.1.0</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>

  <artifactId>notes-client</artifactId>
  <description>The example's command, which supervises its daemon.</description>

  <dependencies>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>notes-daemon</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-supervisor</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-entries</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/dependencies</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
    <finalName>notes-client</finalName>
  </build>
</project>

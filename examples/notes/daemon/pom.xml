<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keelson</groupId>
    <artifactId>keelson</artifactId>
    <version>0.1.0</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>

  <artifactId>notes-daemon</artifactId>
  <description>The example's daemon. Its jar and its dependencies are all that the build id covers.</description>

  <dependencies>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-daemon</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-entries</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-fakedisk</artifactId>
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
    <finalName>notes-daemon</finalName>
  </build>
</project>

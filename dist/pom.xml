<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keelson</groupId>
    <artifactId>keelson</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>keelson-dist</artifactId>
  <description>Assembles target/keelson: the command, its runtime, the kits that it publishes, and the Maven repository. Also target/notes.</description>

  <dependencies>
    <dependency>
      <!-- The jars on the runtime class path become lib/. -->
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-installer</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>notes-client</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-maven-plugin</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${dist.java}</executable>
              <arguments>
                <argument>-XX:+UseSerialGC</argument>
                <argument>-classpath</argument>
                <classpath />
                <argument>dev.keelson.dist.Distribution</argument>
                <argument>${project.basedir}/..</argument>
                <argument>${project.version}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <properties>
    <!-- A bare name is looked up in the toolchain. -->
    <dist.java>java</dist.java>
    <!-- This runs only in the build, and needs the class file API. -->
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <profiles>
    <profile>
      <id>no-toolchain</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <dist.java>${java.home}/bin/java</dist.java>
      </properties>
    </profile>
  </profiles>
</project>

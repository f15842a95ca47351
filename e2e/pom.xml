<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keelson</groupId>
    <artifactId>keelson</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>keelson-e2e</artifactId>
  <description>Tests of the built distribution through real processes, and beacon, the product that they ship.</description>

  <properties>
    <protoc.platform>linux-x86_64</protoc.platform>
  </properties>

  <dependencies>
    <dependency>
      <!-- It builds target/keelson, and brings the os and json modules. -->
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-dist</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>beacon</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.keelson.beacon.Beacon</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/products</outputDirectory>
              <stripClassifier>true</stripClassifier>
              <artifactItems>
                <artifactItem>
                  <groupId>com.google.protobuf</groupId>
                  <artifactId>protoc</artifactId>
                  <version>3.25.3</version>
                  <type>exe</type>
                  <classifier>${protoc.platform}</classifier>
                </artifactItem>
                <artifactItem>
                  <groupId>com.google.protobuf</groupId>
                  <artifactId>protoc</artifactId>
                  <version>3.25.5</version>
                  <type>exe</type>
                  <classifier>${protoc.platform}</classifier>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.maven</groupId>
                  <artifactId>apache-maven</artifactId>
                  <version>3.9.8</version>
                  <type>tar.gz</type>
                  <classifier>bin</classifier>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.maven</groupId>
                  <artifactId>apache-maven</artifactId>
                  <version>3.9.9</version>
                  <type>tar.gz</type>
                  <classifier>bin</classifier>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The tests mostly wait for other processes, which have better use for the CPU than a second compiler. -->
          <argLine>--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Dsun.net.httpserver.nodelay=true</argLine>
          <environmentVariables>
            <!-- Some homes have names that are not ASCII. -->
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>arm</id>
      <activation>
        <os>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <protoc.platform>linux-aarch_64</protoc.platform>
      </properties>
    </profile>
  </profiles>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.keelson</groupId>
  <artifactId>keelson</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Keelson</name>
  <description>Signed, crash-safe installs and upgrades for machines that you don't control.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>json</module>
    <module>os</module>
    <module>fakedisk</module>
    <module>transaction</module>
    <module>release</module>
    <module>installer</module>
    <module>entries</module>
    <module>cli</module>
    <module>dist</module>
    <module>e2e</module>
  </modules>

  <properties>
    <maven.compiler.release>22</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- A fixed time makes the jars reproducible, so their digests can name them. -->
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.*</errorprone>
    <nullaway>-Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked -XepOpt:NullAway:JSpecifyMode</nullaway>
    <!-- Rigs are the tests that need root or more programs. -->
    <excludedGroups>rig</excludedGroups>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.keelson</groupId>
        <artifactId>keelson-json</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keelson</groupId>
        <artifactId>keelson-os</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keelson</groupId>
        <artifactId>keelson-fakedisk</artifactId>
        <version>${project.version}</version>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>dev.keelson</groupId>
        <artifactId>keelson-transaction</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keelson</groupId>
        <artifactId>keelson-release</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keelson</groupId>
        <artifactId>keelson-installer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keelson</groupId>
        <artifactId>keelson-entries</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keelson</groupId>
        <artifactId>keelson-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <argLine>--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC</argLine>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <failOnWarning>true</failOnWarning>
            <compilerArgs>
              <arg>-XDcompilePolicy=simple</arg>
              <arg>--should-stop=ifError=FLOW</arg>
            </compilerArgs>
            <annotationProcessorPaths>
              <path>
                <groupId>com.google.errorprone</groupId>
                <artifactId>error_prone_core</artifactId>
                <version>2.53.0</version>
              </path>
              <path>
                <groupId>com.uber.nullaway</groupId>
                <artifactId>nullaway</artifactId>
                <version>0.14.4</version>
              </path>
            </annotationProcessorPaths>
          </configuration>
          <executions>
            <execution>
              <id>default-compile</id>
              <configuration>
                <compilerArgs combine.children="append">
                  <!-- Some libraries are automatic modules, and that is theirs to change. -->
                  <arg>-Xlint:all,-requires-automatic</arg>
                  <arg>${errorprone} ${nullaway}</arg>
                </compilerArgs>
              </configuration>
            </execution>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <useModulePath>false</useModulePath>
                <compilerArgs combine.children="append">
                  <arg>${errorprone} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF</arg>
                </compilerArgs>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>rigs</id>
      <properties>
        <groups>rig</groups>
        <excludedGroups />
      </properties>
    </profile>
    <profile>
      <!-- Maven itself runs on an older Java: find a JDK 25, and compile and test in that. -->
      <id>toolchain</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-toolchains-plugin</artifactId>
            <version>3.3.0</version>
            <configuration>
              <version>[25,26)</version>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>select-jdk-toolchain</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <!-- Later versions read module-info.class with Maven's own Java. This one's jars are not reproducible. -->
            <artifactId>maven-jar-plugin</artifactId>
            <version>3.1.0</version>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
              </compilerArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

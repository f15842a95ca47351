<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keelson</groupId>
    <artifactId>keelson</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>keelson-supervisor</artifactId>
  <description>Finds a daemon, learns which build it is, adopts or replaces it, and calls it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-daemon</artifactId>
    </dependency>
  </dependencies>
</project>

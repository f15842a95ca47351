<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keelson</groupId>
    <artifactId>keelson</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>keelson-fakedisk</artifactId>
  <description>For tests only: a disk in memory that forgets what was not synced.</description>

  <dependencies>
    <dependency>
      <groupId>dev.keelson</groupId>
      <artifactId>keelson-os</artifactId>
    </dependency>
  </dependencies>
</project>

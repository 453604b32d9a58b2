<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nestner</groupId>
    <artifactId>nestner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>nestner-io</artifactId>
  <name>${project.artifactId}</name>
  <description>What the other modules share that needs a library, and so cannot be in the core. It has no API.</description>

  <dependencies>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.10</version>
    </dependency>
    <dependency>
      <!-- A module that draws a bar asks for it itself. -->
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>

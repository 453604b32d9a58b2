<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nestner</groupId>
    <artifactId>nestner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>nestner</artifactId>
  <description>Everything for inference in one dependency: the API, the backends and the bundled models.</description>

  <dependencies>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-simd</artifactId>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-simd</artifactId>
      <classifier>${platform}</classifier>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-cuda</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-genia</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

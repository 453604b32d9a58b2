<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nestner</groupId>
    <artifactId>nestner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>nestner-genia</artifactId>
  <name>${project.artifactId}</name>
  <description>The bundled genia model.</description>

  <build>
    <resources>
      <resource>
        <directory>.</directory>
        <targetPath>org/nestner/models/genia</targetPath>
        <includes>
          <include>*</include>
        </includes>
        <excludes>
          <exclude>pom.xml</exclude>
          <exclude>rebuild</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>

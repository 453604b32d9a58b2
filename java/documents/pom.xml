<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nestner</groupId>
    <artifactId>nestner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>nestner-documents</artifactId>
  <name>${project.artifactId}</name>
  <description>Redacts and restores files in their own format, and reads the text of HTML and mail. It has no API.</description>

  <dependencies>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-corpus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-redact</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.24.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.james</groupId>
      <artifactId>apache-mime4j-core</artifactId>
      <version>0.8.15</version>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nestner</groupId>
    <artifactId>nestner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>nestner-office</artifactId>
  <name>${project.artifactId}</name>
  <description>Reads the text of PDF and DOCX files. It has no API.</description>

  <dependencies>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-corpus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.pdfbox</groupId>
      <artifactId>pdfbox</artifactId>
      <version>3.0.8</version>
    </dependency>
    <dependency>
      <groupId>org.apache.poi</groupId>
      <artifactId>poi-ooxml</artifactId>
      <version>5.5.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-to-jul</artifactId>
      <version>2.24.3</version>
      <!-- Without a logger, POI complains on standard error. -->
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>

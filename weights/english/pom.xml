<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nestner</groupId>
    <artifactId>nestner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>nestner-english</artifactId>
  <name>${project.artifactId}</name>
  <description>The bundled english model.</description>

  <build>
    <resources>
      <resource>
        <directory>.</directory>
        <targetPath>org/nestner/models/english</targetPath>
        <includes>
          <include>*</include>
        </includes>
        <excludes>
          <exclude>pom.xml</exclude>
          <exclude>rebuild</exclude>
        </excludes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- int8 weights hardly shrink, and inflating them would slow every start. -->
          <archive>
            <compress>false</compress>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

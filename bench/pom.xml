<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nestner</groupId>
    <artifactId>nestner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>nestner-bench</artifactId>
  <name>${project.artifactId}</name>
  <description>JMH benchmarks, their guard, and the comparison with other runtimes.</description>

  <properties>
    <jmh.version>1.37</jmh.version>
    <corenlp.version>4.5.10</corenlp.version>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner</artifactId>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-biomedical</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-genia</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-germeval</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-redact</artifactId>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
      <version>1.29.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.opennlp</groupId>
      <artifactId>opennlp-tools</artifactId>
      <version>2.5.12</version>
    </dependency>
    <dependency>
      <!-- Under the GPL, so no other module may depend on it, nor on this one. -->
      <groupId>edu.stanford.nlp</groupId>
      <artifactId>stanford-corenlp</artifactId>
      <version>${corenlp.version}</version>
      <exclusions>
        <!-- Its name finder needs neither, and its EJML is older than ours. -->
        <exclusion>
          <groupId>org.ejml</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.lucene</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <!-- Redaction needs a later one. -->
          <groupId>org.apache.commons</groupId>
          <artifactId>commons-lang3</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <!-- For the devices that forward calls. -->
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- CoreNLP's models, which are 450 MB. -->
      <id>english</id>
      <dependencies>
        <dependency>
          <groupId>edu.stanford.nlp</groupId>
          <artifactId>stanford-corenlp</artifactId>
          <version>${corenlp.version}</version>
          <classifier>models</classifier>
          <scope>runtime</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>

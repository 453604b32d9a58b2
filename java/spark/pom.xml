<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nestner</groupId>
    <artifactId>nestner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>nestner-spark</artifactId>
  <name>${project.artifactId}</name>
  <description>Spark transformers that find mentions and hide personal data.</description>

  <properties>
    <javadoc.skip>false</javadoc.skip>
    <spark.version>4.0.5</spark.version>
    <test.jvm.flags>
      --enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1
      --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED
      --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
    </test.jvm.flags>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- On a cluster, Spark's own Jackson comes first, so that is the one to test with. -->
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.18.2</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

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
      <artifactId>nestner-corpus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-redact</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- spark-submit puts this jar on Python's path, so it holds the wheel's Spark package too. -->
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>python</id>
            <phase>process-resources</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              <resources>
                <resource>
                  <directory>${maven.multiModuleProjectDirectory}/python</directory>
                  <includes>
                    <include>org/**/*.py</include>
                  </includes>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- A local cluster starts its executors from a Spark home, on the loopback address. -->
          <environmentVariables>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
          </environmentVariables>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nestner</groupId>
    <artifactId>nestner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>nestner-cuda</artifactId>
  <description>The cuda backend: kernels, and the Java code that drives them.</description>

  <properties>
    <cuda.presets.version>13.1-9.19-${javacpp.version}</cuda.presets.version>
    <skipTests>false</skipTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>cuda</artifactId>
      <version>${cuda.presets.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>cuda</artifactId>
      <version>${cuda.presets.version}</version>
      <classifier>linux-x86_64</classifier>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.nestner</groupId>
      <artifactId>nestner-corpus</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- The GPU kit runs tests without Maven. -->
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>kernels</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>amd64</arch>
        </os>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>kernels</id>
                <phase>process-resources</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${project.basedir}/build-kernels</executable>
                </configuration>
              </execution>
              <execution>
                <id>driver-double</id>
                <phase>process-test-resources</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <skip>${skipTests}</skip>
                  <executable>${project.basedir}/build-double</executable>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <!-- As cuda/emulate does. -->
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <!-- The double runs its kernels on one thread, and these are the longest tests. -->
              <forkCount>2</forkCount>
              <environmentVariables>
                <LD_LIBRARY_PATH>${project.build.directory}/double</LD_LIBRARY_PATH>
                <NESTNER_CUDA_KERNELS>${project.build.directory}/double/kernels.fatbin</NESTNER_CUDA_KERNELS>
              </environmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

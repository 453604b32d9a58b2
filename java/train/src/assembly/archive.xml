<?xml version="1.0" encoding="UTF-8"?>
<!-- The command line's archive, with what only "train" needs in a folder of its own. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>${platform}</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>../cli/target/archive/nestner-${project.version}</directory>
      <outputDirectory>.</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib-train</outputDirectory>
      <scope>runtime</scope>
      <includes>
        <include>org.nestner:nestner-train</include>
        <include>org.bytedeco:pytorch</include>
        <include>org.bytedeco:openblas</include>
        <include>org.bytedeco:javacpp:jar:${platform}:*</include>
        <include>org.hipparchus:*</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>

<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <!-- Modes and line ends are stated, since the system that builds may not be the one that unpacks. -->
  <files>
    <file>
      <source>../bin/mixrate</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <lineEnding>lf</lineEnding>
    </file>
    <file>
      <source>src/bin/mixrate.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0644</fileMode>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>../mixrate-cli/${build.folder}/mixrate.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>bin/*.options</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>src</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>bin/mixrate.ps1</include>
        <include>licenses/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <!-- Whatever licences and notices the bundled libraries carry. -->
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>org.mixrate:*</exclude>
      </excludes>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>META-INF/*LICENSE*</include>
          <include>META-INF/NOTICE*</include>
        </includes>
      </unpackOptions>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
  </dependencySets>
</assembly>

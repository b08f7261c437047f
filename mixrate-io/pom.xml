<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mixrate</groupId>
    <artifactId>mixrate</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mixrate-io</artifactId>
  <description>Readers of graph and matrix files.</description>

  <dependencies>
    <dependency>
      <groupId>org.mixrate</groupId>
      <artifactId>mixrate-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.22.0</version>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mixrate</groupId>
    <artifactId>mixrate</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mixrate-bench</artifactId>
  <description>Timings beside a NumPy baseline. Never shipped.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.mixrate</groupId>
      <artifactId>mixrate-lang</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.mixrate</groupId>
      <artifactId>mixrate-io</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>fmc</groupId>
    <artifactId>fmc.bundles</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>fmc.metrics</artifactId>
  <description>Metrics that test the theory's claims</description>

  <dependencies>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.optimiser</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.lattices</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.kernels</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.encoders</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.errors</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

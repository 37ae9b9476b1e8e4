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

  <artifactId>fmc.python</artifactId>
  <description>The Java side of the Python package</description>

  <dependencies>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.plugins</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.contracts</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>

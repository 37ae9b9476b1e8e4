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

  <artifactId>fmc.compute</artifactId>
  <description>Winner search, channels as operators and column statistics</description>

  <dependencies>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.contracts</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.46.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.local</artifactId>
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
  </dependencies>

  <properties>
    <javac.modules>jdk.incubator.vector</javac.modules>
    <javac.strict>false</javac.strict>
    <!-- With the launcher's options, the tests run the vector loops as they are compiled for users. -->
    <argLine>"@${project.basedir}/../../../launch/jvm.options" --add-modules=jdk.incubator.vector</argLine>
  </properties>
</project>

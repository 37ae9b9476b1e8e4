<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>fmc</groupId>
    <artifactId>fmc</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>fmc.bundles</artifactId>
  <packaging>pom</packaging>
  <description>What every bundle's build shares</description>

  <modules>
    <module>api</module>
    <module>compute</module>
    <module>lattices</module>
    <module>kernels</module>
    <module>encoders</module>
    <module>errors</module>
    <module>counterexamples</module>
    <module>couplings</module>
    <module>conformance</module>
    <module>plugins</module>
    <module>builder</module>
    <module>optimiser</module>
    <module>metrics</module>
    <module>formats</module>
    <module>data</module>
    <module>xlsx</module>
    <module>image</module>
    <module>parquet</module>
    <module>clusterers</module>
    <module>exporters</module>
    <module>experiment</module>
    <module>report</module>
    <module>cli</module>
    <module>workbench</module>
    <module>spark</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.annotation</artifactId>
      <version>8.1.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>bnd-process</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <addMavenDescriptor>false</addMavenDescriptor>
            <manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

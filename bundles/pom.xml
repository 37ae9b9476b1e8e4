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
    <module>core/api</module>
    <module>core/contracts</module>
    <module>core/compute</module>
    <module>core/optimiser</module>
    <module>core/plugins</module>
    <module>core/config</module>
    <module>core/ingest</module>
    <module>core/model</module>
    <module>core/study</module>

    <module>stages/lattices</module>
    <module>stages/kernels</module>
    <module>stages/encoders</module>
    <module>stages/errors</module>
    <module>stages/counterexamples</module>
    <module>stages/couplings</module>
    <module>stages/metrics</module>
    <module>stages/clusterers</module>

    <module>formats/formats</module>
    <module>formats/data</module>
    <module>formats/xlsx</module>
    <module>formats/image</module>
    <module>formats/parquet</module>
    <module>formats/netcdf</module>
    <module>formats/exporters</module>
    <module>formats/writers</module>

    <module>engines/local</module>
    <module>engines/gpu</module>
    <module>engines/spark</module>

    <module>clients/cli</module>
    <module>clients/workbench</module>
    <module>clients/python</module>
    <module>clients/report</module>
    <module>clients/builder</module>
    <module>clients/conformance</module>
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

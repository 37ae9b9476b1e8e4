<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>fmc</groupId>
    <artifactId>fmc</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>fmc.launch.spark</artifactId>
  <description>The Spark add-on: all of fmc that is compiled against Spark</description>

  <properties>
    <fmc.home>${project.basedir}/../target/fmc</fmc.home>
    <!-- The archives hold none of Spark's jars, and so need none of their notices. -->
    <license.skipAddThirdParty>true</license.skipAddThirdParty>
    <libraries.scope>system</libraries.scope>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
    </dependency>
    <!-- Only for the order of the build: the add-on goes into the launcher's folder. -->
    <dependency>
      <groupId>fmc</groupId>
      <artifactId>fmc.launch</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- The tests share the launcher's harness. -->
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.testSourceDirectory}</root>
                <root>${project.basedir}/../src/test/java</root>
              </compileSourceRoots>
              <testIncludes>
                <include>**/Spark*.java</include>
                <include>**/Checkout.java</include>
                <include>**/Outcome.java</include>
                <include>**/Script.java</include>
              </testIncludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${fmc.home}/spark</outputDirectory>
          <archive>
            <manifestEntries>
              <Main-Class>fmc.launch.spark.Submit</Main-Class>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>bring-spark</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${fmc.home}/spark/jars</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <fmc.checkout>${maven.multiModuleProjectDirectory}</fmc.checkout>
            <fmc.repository>${settings.localRepository}</fmc.repository>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
    <finalName>fmc-spark</finalName>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>
  <description>A user's project. library-test fills in the dependencies from docs/install.md.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <longModulepath>false</longModulepath>
        </configuration>
        <executions>
          <execution>
            <id>modules</id>
            <configuration>
              <arguments>
                <argument>--module-path</argument>
                <modulepath/>
                <argument>--module=example/example.Main</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>classes</id>
            <configuration>
              <arguments>
                <argument>-classpath</argument>
                <classpath/>
                <argument>example.Main</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

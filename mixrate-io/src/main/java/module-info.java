/**
 * Finite chains from files: {@link org.mixrate.io.GraphFile} and {@link org.mixrate.io.MatrixFile}; and
 * Stan's finished runs: {@link org.mixrate.io.RunFile}.
 */
module org.mixrate.io {
    requires transitive org.mixrate.core;
    requires java.xml;
    requires org.apache.commons.io;

    exports org.mixrate.io;
}

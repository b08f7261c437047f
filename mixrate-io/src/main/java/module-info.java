/** Finite chains from files: {@link org.mixrate.io.GraphFile} and {@link org.mixrate.io.MatrixFile}. */
module org.mixrate.io {
    requires transitive org.mixrate.core;
    requires java.xml;
    requires org.apache.commons.io;

    exports org.mixrate.io;
}

module example {
    requires org.mixrate.io;
    requires org.mixrate.lang;
}

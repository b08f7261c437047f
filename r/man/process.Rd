\name{mixrate_commands}
\alias{mixrate_commands}
\alias{mixrate_flags}
\alias{mixrate_close}
\title{The Commands, Their Flags, and the Java Process}
\description{
\code{mixrate_commands} lists the commands, and \code{mixrate_flags} the arguments of one. \code{mixrate_close} ends the
Java process and frees its memory; the next call starts another.
}
\usage{
mixrate_commands()
mixrate_flags(command)
mixrate_close()
}
\arguments{\item{command}{The name of a command.}}
\value{The first two give a data frame of names and what they mean.}
\examples{
mixrate_flags("rate")$name
mixrate_close()
}

\name{mixrate-commands}
\alias{mixrate}
\alias{check}
\alias{rate}
\alias{profile}
\alias{curvature}
\alias{burnin}
\alias{runlength}
\alias{tune}
\alias{compare}
\alias{inspect}
\alias{sample}
\alias{verify}
\alias{thesis}
\alias{mixrate_run}
\title{Ask How Fast a Chain Converges}
\description{
Each command of mixrate is a function. \code{\link{mixrate_commands}()} gives the question that each answers, and
\code{\link{mixrate_flags}()} its arguments.
}
\usage{
check(...)
rate(...)
profile(...)
curvature(...)
burnin(...)
runlength(...)
tune(...)
compare(...)
inspect(...)
sample(...)
verify(...)
thesis(...)
mixrate_run(.command, ...)
}
\arguments{
\item{...}{The command's flags, such as \code{adapt_delta = 0.9} for \verb{--adapt-delta 0.9}. A flag that may be
  repeated takes a vector or a list. In place of a file, \code{data} and \code{start} take a named list; \code{matrix} and
  \code{metric} a dense or sparse matrix; and \code{graph} a data frame of edges or an adjacency matrix.}
\item{.command}{The name of a command.}
}
\details{
The first call starts one Java process, which serves the later ones and ends with R. An interrupt ends a simulation with
its partial answer and a warning.

\code{sample} and \code{profile} mask functions of R's own. They pass a call on to those if it has an unnamed argument, or
one named \code{x} or \code{fitted}.
}
\value{
A list of the answer's keys, in which tables are data frames and a figure that does not exist is \code{NULL}. It prints as
the command's text, and \code{as.data.frame} gives its main table.

Bad input is an error of the class \code{mixrate_input_error}. If Java is missing or has ended, the class is
\code{mixrate_java_error}.
}
\examples{
rate(target = "normal(0, 1)", sampler = "rwm(step=0.5)")$rate
as.data.frame(curvature(graph = data.frame(from = c("a", "b", "c"), to = c("b", "c", "d"))))
}

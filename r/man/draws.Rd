\name{mixrate_draws}
\alias{mixrate_draws}
\title{The Draws of a Sample}
\description{Gives the draws in the layout that \code{posterior::as_draws_df} reads.}
\usage{mixrate_draws(result)}
\arguments{\item{result}{An answer of \code{\link{sample}}.}}
\value{
A data frame with a row for each draw: its values, the sampler's figures under CmdStan's names, and \code{.chain},
\code{.iteration} and \code{.draw}.
}
\examples{
head(mixrate_draws(sample(target = "normal(0, 1)")))
}

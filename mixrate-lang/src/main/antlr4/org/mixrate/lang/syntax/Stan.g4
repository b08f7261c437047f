// Stan's expressions and statements. Each level of precedence is a flat list, so a long sum does not nest, and every
// decision in an expression needs one token, so the parser builds no prediction tables at start-up.
grammar Stan;

formula           : expression EOF ;
definition        : primary '=' expression EOF ;
interval          : expression ',' expression EOF ;
bracketedInterval : ('(' | '[') expression ',' expression (')' | ']') EOF ;
update            : statement* EOF ;

statement   : (declaration | assignment) (';' | EOF) | choice | loop | '{' statement* '}' | ';' ;
declaration : ('real' | 'int') declarator (',' declarator)* ;
declarator  : IDENTIFIER ('=' expression)? ;
assignment  : IDENTIFIER operator=('=' | '+=' | '-=' | '*=' | '/=') expression ;
choice      : 'if' '(' expression close=')' then=statement ('else' otherwise=statement)? ;
loop        : 'for' '(' IDENTIFIER 'in' expression ':' expression close=')' statement ;

expression  : disjunction ('?' expression ':' expression)? ;
disjunction : conjunction ('||' conjunction)* ;
conjunction : equality ('&&' equality)* ;
equality    : comparison (('==' | '!=') comparison)* ;
comparison  : sum (('<' | '<=' | '>' | '>=') sum)* ;
sum         : product (('+' | '-') product)* ;
product     : unary (('*' | '/') unary)* ;
unary       : sign=('-' | '+' | '!') unary | power ;
power       : primary ('^' unary)? ;

primary
    : INTEGER
    | REAL
    | IDENTIFIER (open='(' arguments? ')')?
    | '(' expression ')'
    ;

arguments : argument (bar='|' (argument (',' argument)*)? | (',' argument)*) ;
argument  : expression ('=' expression)? ;

INTEGER    : DIGITS ;
REAL       : (DIGITS '.' DIGITS? | '.' DIGITS) EXPONENT? | DIGITS EXPONENT ;
IDENTIFIER : [a-zA-Z] [a-zA-Z0-9_]* ;

SPACE   : [ \t\r\n\u00a0]+ -> skip ;
COMMENT : ('//' ~[\r\n]* | '/*' .*? '*/') -> skip ;

// No rule takes these. They are tokens so that the refusal can name them.
OTHER : '**' | '.*' | './' | '.^' | '%/%' | . ;

fragment DIGITS   : [0-9]+ ('_' [0-9]+)* ;
fragment EXPONENT : [eE] [+-]? [0-9]+ ;

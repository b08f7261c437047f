// Stan's expressions, statements and blocks. Each level of precedence is a flat list, so a long sum does not nest, and
// every decision in an expression needs one token, so the parser builds no prediction tables at start-up.
grammar Stan;

// A brace that opens an array, a bracket that opens a tuple, and the .1 of t.1. Tokens tells them from what they look
// like, and hides from a formula what only files have.
tokens { ARRAY_OPEN, TUPLE_OPEN, MEMBER }

formula           : expression EOF ;
definition        : primary '=' expression EOF ;
interval          : expression ',' expression EOF ;
bracketedInterval : ('(' | '[') expression ',' expression (')' | ']') EOF ;
update            : statement* EOF ;
program           : (functions | block)* EOF ;

functions : 'functions' '{' function* '}' ;
block     : IDENTIFIER IDENTIFIER? '{' statement* '}' ;
function  : ('void' | unsized) IDENTIFIER '(' (parameter (',' parameter)*)? ')' statement ;
parameter : qualifier=IDENTIFIER? unsized name=IDENTIFIER ;
unsized   : ('array' rank)? (element=('real' | 'int' | TYPE) rank? | element='tuple' '(' unsized (',' unsized)+ ')') ;
rank      : '[' ','* ']' ;

statement   : (declaration | action | jump) (';' | EOF) | choice | loop | repeat | profile | '{' statement* '}' | ';' ;
declaration : sized declarator (',' declarator)* ;
sized       : ('array' outer=sizes)?
              (element=('real' | 'int' | TYPE) bounds? inner=sizes? | element='tuple' '(' sized (',' sized)+ ')') ;
bounds      : '<' bound (',' bound)* '>' ;
bound       : IDENTIFIER '=' sum ;
sizes       : '[' expression (',' expression)* ']' ;
declarator  : IDENTIFIER sizes? ('=' expression)? ;
action      : expression (operator=('=' | '+=' | '-=' | '*=' | '/=' | '.*=' | './=') expression | '~' law)? ;
law         : name=IDENTIFIER '(' arguments? ')' (truncation=IDENTIFIER '[' lower=expression? ',' upper=expression? ']')? ;
jump        : 'break' | 'continue' | 'return' expression? ;
choice      : 'if' '(' expression close=')' then=statement ('else' otherwise=statement)? ;
loop        : 'for' '(' IDENTIFIER 'in' expression (':' expression)? close=')' statement ;
repeat      : 'while' '(' expression close=')' statement ;
profile     : 'profile' '(' STRING ')' statement ;

expression  : disjunction ('?' expression ':' expression)? ;
disjunction : conjunction ('||' conjunction)* ;
conjunction : equality ('&&' equality)* ;
equality    : comparison (('==' | '!=') comparison)* ;
comparison  : sum (('<' | '<=' | '>' | '>=') sum)* ;
sum         : product (('+' | '-') product)* ;
product     : quotient (('*' | '/' | '.*' | './' | '%') quotient)* ;
quotient    : unary (('\\' | '%/%') unary)* ;
unary       : sign=('-' | '+' | '!') unary | power ;
power       : postfix (('^' | '.^') unary)? ;
postfix     : primary suffix* ;
suffix      : '\'' | MEMBER | '[' index (',' index)* ']' ;
index       : from=expression? (colon=':' to=expression?)? ;

primary
    : INTEGER
    | REAL
    | STRING
    | IDENTIFIER (open='(' arguments? ')')?
    | '(' expression ')'
    | '[' (expression (',' expression)*)? ']'
    | TUPLE_OPEN expression (',' expression)+ ')'
    | ARRAY_OPEN expression (',' expression)* '}'
    ;

arguments : argument (bar='|' (argument (',' argument)*)? | (',' argument)*) ;
argument  : expression ('=' expression)? ;

TYPE
    : 'vector' | 'row_vector' | 'matrix' | 'simplex' | 'ordered' | 'positive_ordered' | 'unit_vector'
    | 'sum_to_zero_vector' | 'cholesky_factor_corr' | 'cholesky_factor_cov' | 'corr_matrix' | 'cov_matrix'
    | 'row_stochastic_matrix' | 'column_stochastic_matrix' | 'sum_to_zero_matrix'
    | 'complex' | 'complex_vector' | 'complex_row_vector' | 'complex_matrix'
    ;

INTEGER    : DIGITS ;
REAL       : (DIGITS '.' DIGITS? | '.' DIGITS) EXPONENT? | DIGITS EXPONENT ;
IDENTIFIER : [a-zA-Z] [a-zA-Z0-9_]* ;
STRING     : '"' ~["\r\n]* '"' ;

SPACE   : [ \t\r\n\f\u00a0]+ -> skip ;
COMMENT : ('//' ~[\r\n]* | '/*' .*? '*/') -> skip ;

// No rule takes these. They are tokens so that the refusal can name them.
OPEN_COMMENT : '/*' (~'*' | '*'+ ~[*/])* '*'* EOF ;
OTHER        : '**' | . ;

fragment DIGITS   : [0-9]+ ('_' [0-9]+)* ;
fragment EXPONENT : [eE] [+-]? [0-9]+ ;

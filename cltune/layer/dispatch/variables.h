/* Reads the environment, and the files that it names, once. */
#ifndef CLTUNE_DISPATCH_VARIABLES_H
#define CLTUNE_DISPATCH_VARIABLES_H

void read_variables(void);

#endif

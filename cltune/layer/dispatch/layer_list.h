/* Keeps OPENCL_LAYERS whole for child processes. */
#ifndef CLTUNE_DISPATCH_LAYER_LIST_H
#define CLTUNE_DISPATCH_LAYER_LIST_H

void mend_layer_list(void);

#endif

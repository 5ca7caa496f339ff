/* The name that cook's own files use for wits_read_file. */
#ifndef WT_COOK_FILES_H
#define WT_COOK_FILES_H

#include "wits/files.h"

#define wt_read_file wits_read_file

#endif

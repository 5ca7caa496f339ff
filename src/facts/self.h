/* The facts that every agent has about itself, and the clock. */
#ifndef WT_FACTS_SELF_H
#define WT_FACTS_SELF_H

#include "facts/registry.h"

extern const wt_vocabulary wt_self_vocabulary;

#endif

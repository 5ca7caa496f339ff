/* The whole runtime. Cooking is in wits/cook.h. */
#ifndef WITS_WITS_H
#define WITS_WITS_H

#include "wits/animation.h"
#include "wits/build.h"
#include "wits/calls.h"
#include "wits/chunks.h"
#include "wits/draw.h"
#include "wits/events.h"
#include "wits/groups.h"
#include "wits/movement.h"
#include "wits/octree.h"
#include "wits/overlay.h"
#include "wits/recording.h"
#include "wits/replica.h"
#include "wits/scenes.h"
#include "wits/senses.h"
#include "wits/state.h"
#include "wits/tactics.h"
#include "wits/tilemap.h"
#include "wits/turns.h"

#endif

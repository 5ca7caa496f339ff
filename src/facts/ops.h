/* The instructions of compiled expressions. T is the target register, U and V the two after it. */
#ifndef WT_FACTS_OPS_H
#define WT_FACTS_OPS_H

typedef enum wt_op_code {
    WT_OP_CONSTANT,  /* T = the words a and b */
    WT_OP_NOWHERE,   /* T = no place */
    WT_OP_LOAD,      /* T = the stored value of type b at slot a */
    WT_OP_LOAD_NAME, /* T = the stored value of type b called a, for an agent of unknown archetype */
    WT_OP_RECALL,    /* T = seen fact a, as remembered of entity T */
    WT_OP_FACT,      /* T = fact a, with argument T */
    WT_OP_CAST,      /* T = the entity of cast entry a */
    WT_OP_AS,        /* T = expression a, as entity T sees it */
    WT_OP_JUMP,      /* skips a instructions */
    WT_OP_JUMP_IF,   /* the same if T is true */
    WT_OP_JUMP_UNLESS,
    WT_OP_NOT,
    WT_OP_LESS,
    WT_OP_AT_MOST,
    WT_OP_EQUAL, /* numbers */
    WT_OP_SAME,  /* the first a words */
    WT_OP_NEGATE,
    WT_OP_ADD,
    WT_OP_SUBTRACT,
    WT_OP_MULTIPLY,
    WT_OP_DIVIDE,
    WT_OP_MIN,
    WT_OP_MAX,
    WT_OP_ABS,
    WT_OP_FLOOR,
    WT_OP_SQRT,
    WT_OP_RANDOM, /* T = a draw for purpose a */
    WT_OP_MAKE,   /* T = the vector or world place (T, U, V) */
    WT_OP_RESOLVE,
    WT_OP_COMPONENT, /* T = its component a */
    WT_OP_SOMEWHERE,
    WT_OP_VECTOR_ADD,      /* also moves a resolved place */
    WT_OP_VECTOR_SUBTRACT, /* the same */
    WT_OP_VECTOR_SCALE,
    WT_OP_BETWEEN, /* T = resolved place T - resolved place U */
    WT_OP_DISTANCE,
    WT_OP_LENGTH,
    WT_OP_UNIT,
    WT_OP_ANGLE,
    WT_OP_SWAP,        /* exchanges T and U */
    WT_OP_LOAD_SHARED, /* as WT_OP_LOAD_NAME, from the nearest group above the agent that has such a value */
    WT_OP_COUNT
} wt_op_code;

#endif

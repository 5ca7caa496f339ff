/* Stands in for Jansson's header, since cook's own headers name its type. Nothing in this build reads JSON with it. */
typedef struct json_t json_t;

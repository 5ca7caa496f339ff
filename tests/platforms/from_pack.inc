
/* scripts/packages puts this into samples/hello.c, to run it with no cook library. */
static wits_pack *wits_cook_file(const char *path, wits_error *error)
{
    static char bytes[1 << 16];
    FILE *file = fopen("hello.pack", "rb");
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    def.bytes = bytes;
    def.byte_count = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file)
        fclose(file);
    (void)path;
    return wits_pack_create(&def, error);
}

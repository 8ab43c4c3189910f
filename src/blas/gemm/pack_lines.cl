/* Copies a general matrix of narrow elements, whose rows are adjacent, to aligned columns. Each
 * work-item writes 16 bytes. */

#if BYTES_OF(TYPE) == 1
typedef uchar element;
#else
typedef ushort element;
#endif
#define RUN (16 / (int)sizeof(element))

kernel GROUP_OF(GROUP) void pack_lines(const source s, global const char *from, global uint4 *to,
                                       long ld, long count) {
    OPEN_KERNEL();
    ulong at = get_global_id(0), runs = ld / RUN, line = at / runs;
    ulong member = count == 1 ? line >= s.cols : line / s.cols;
    long row = (at - line * runs) * RUN;
    if (member >= count || row >= s.rows)
        return;
    from += s.offset + member * s.batch_stride + (line - member * s.cols) * s.col_stride;
    global const element *first = (global const element *)from + row;
    uint words[4] = {0};
    UNROLL
    for (int i = 0; i < RUN; i++)
        words[4 * i / RUN] |= (row + i < s.rows ? (uint)first[i] : 0) << i * 128 / RUN % 32;
    to[at] = (uint4)(words[0], words[1], words[2], words[3]);
}

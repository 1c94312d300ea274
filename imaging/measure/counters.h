// A group's counters in local memory. Few counters are kept in several copies, so that threads seldom meet at one
// address or in one bank, whatever the picture.
#define ANY_ORDER
#include "pixel_cursor.h"

#define LOCAL_WORDS 4096
// The length of `words`. What is not to be counted goes to a word after the counters, which costs less than a branch.
#define ALL_WORDS (LOCAL_WORDS + 32)
#define SHARED_LOOP(index, count) for (int index = local_id().x; index < (count); index += GROUP)

// A power of two.
int copies_of(int counters)
{
    int copies = 1;
    while (copies < min(GROUP, 32) && 2 * copies * counters <= LOCAL_WORDS)
        copies *= 2;
    return copies;
}

// A barrier must follow.
void clear_counters(local uint* words, int counters, int copies)
{
    SHARED_LOOP(word, counters * copies)
        words[word] = 0;
}

// A counter whose words would lie outside the LOCAL_WORDS is passed over, such as -1.
void add_to_counter(local uint* words, int copies, int counter, uint amount)
{
#if GROUP == 1
    if ((uint)counter < LOCAL_WORDS)
        words[counter] += amount;
#else
    uint word = (uint)counter * copies + (local_id().x & (copies - 1));
    atomic_add(words + min(word, LOCAL_WORDS + (uint)local_id().x % 32), amount);
#endif
}

// Adds 1 to the counter of each of a batch's `count` pixels. Its repeats are counted too, and taken back at once.
void count_batch(local uint* words, int copies, const int* counters, int count)
{
#pragma unroll
    for (int index = 0; index < BATCH; ++index)
        add_to_counter(words, copies, counters[index], 1);
    if (count < BATCH)
        add_to_counter(words, copies, counters[BATCH - 1], count - BATCH);
}

// The same in global memory, passing over counters outside `first` up to `end`. Equal neighbours are added at once, or
// a flat image would queue at one counter.
void count_batch_in_totals(global uint* totals, const int* counters, int count, int first, int end)
{
    uint run = 0;
#pragma unroll ON_GPU(BATCH)
    for (int index = 0; index < BATCH; ++index) {
        run += index < count;
        if (index == BATCH - 1 || counters[min(index + 1, BATCH - 1)] != counters[index]) {
            if (counters[index] >= first && counters[index] < end)
                atomic_add(totals + counters[index], run);
            run = 0;
        }
    }
}

// Neighbouring counters start with different copies, which lie in different banks.
uint word_of(local const uint* words, int copies, int counter, int copy)
{
    return words[counter * copies + ((copy + counter) & (copies - 1))];
}

// After a barrier, adds a counter's copies to the total of several groups.
void hand_in(local const uint* words, int copies, int counter, global uint* total)
{
    uint sum = 0;
    for (int copy = 0; copy < copies; ++copy)
        sum += word_of(words, copies, counter, copy);
    if (sum > 0)
        atomic_add(total, sum);
}

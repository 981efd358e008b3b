/* What libFuzzer calls. The build names one target in FUZZ_TARGET. */
#include "targets.h"

#include <string.h>

#define NUMBER_CHARACTERS "0123456789.-"
#define NUMBER_CHANGES_ONE_IN 2

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    g_autoptr(GBytes) input = g_bytes_new_static(data, size);
    FUZZ_TARGET(input, g_get_tmp_dir());
    return 0;
}

static bool is_in_number(uint8_t byte)
{
    return byte != '\0' && strchr(NUMBER_CHARACTERS, byte) != NULL;
}

static bool starts_number(const uint8_t *data, size_t at)
{
    return at > 0 && is_in_number(data[at]) && data[at - 1] != '\0' &&
           strchr(" [\"", data[at - 1]) != NULL;
}

/* Random bytes nearly always break the syntax of a text. This also puts an awkward number in the
 * place of another, which gets past the parser. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const char *const numbers[] = {
        "0",    "1",    "-1",    "2",      "3",      "0.5",        "0.125",      "0.015625",
        "31",   "32",   "64",    "90",     "-90",    "360",        "255",        "4096",
        "1e4",  "1e5",  "1e6",   "-1e6",   "999999", "1e10",       "-1e10",      "1e30",
        "1e-4", "1e-9", "1e-30", "1e-300", "1.0001", "2000000000", "4294967295", "-0.0",
    };
    size_t start = size > 0 ? (seed / G_N_ELEMENTS(numbers) / NUMBER_CHANGES_ONE_IN) % size : 0;
    while (start < size && !starts_number(data, start))
        start++;
    size_t end = start;
    while (end < size && is_in_number(data[end]))
        end++;
    const char *number = numbers[seed / NUMBER_CHANGES_ONE_IN % G_N_ELEMENTS(numbers)];
    const size_t length = strlen(number);
    if (seed % NUMBER_CHANGES_ONE_IN != 0 || start == size || start + length + size - end > room)
        return LLVMFuzzerMutate(data, size, room);
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = number[i];
    return start + length + size - end;
}

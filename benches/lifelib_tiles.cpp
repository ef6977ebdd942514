// Runs Life on lifelib's tile engine, which its Python package does not expose.
// Usage: lifelib-tiles FILE.rle GENERATIONS. It prints the final population.
#include <cstdio>
#include <cstdlib>
#include <string>

#include "upattern.h"

// Returns the runs of an RLE file, without its comments and header.
static std::string runs_of(const char* path) {
    std::string runs;
    char line[4096];
    std::FILE* file = std::fopen(path, "r");
    while (file && std::fgets(line, sizeof line, file)) {
        runs.append(*line == '#' || *line == 'x' ? "" : line);
    }
    return runs;
}

// Loads, advances and counts.
int main(int count, char** words) {
    if (count != 3) return EXIT_FAILURE;
#ifdef __AVX512F__
    apg::upattern<apg::VTile44, 28, 44> tiles;
#else
    apg::upattern<apg::VTile28, 28, 28> tiles;
#endif
    tiles.insertPattern(runs_of(words[1]));
    tiles.advance(0, 0, std::strtoull(words[2], nullptr, 10));
    std::printf("%llu\n", static_cast<unsigned long long>(tiles.totalPopulation()));
}

// Prints T in milliseconds: libnoise's 8-octave Perlin noise at 655,360 points on a sphere.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <libnoise/noise.h>
#include <vector>

int main() try {
    const int count = 655360;
    struct point {
        double x, y, z;
    };
    std::vector<point> spiral;
    spiral.reserve(count);
    for (int i = 0; i < count; i++) {
        double y = 1 - 2 * (i + 0.5) / count, ring = std::sqrt(1 - y * y),
               angle = i * 2.399963229728653;
        spiral.push_back({ring * std::cos(angle), y, ring * std::sin(angle)});
    }
    noise::module::Perlin perlin;
    perlin.SetOctaveCount(8);
    double best = INFINITY;
    for (int run = 0; run < 5; run++) {
        auto start = std::chrono::steady_clock::now();
        for (const point &p : spiral)
            perlin.GetValue(p.x, p.y, p.z);
        best = std::fmin(best, std::chrono::duration<double, std::milli>(
                                   std::chrono::steady_clock::now() - start)
                                   .count());
    }
    std::printf("%f\n", best);
} catch (...) {
    return 1;
}

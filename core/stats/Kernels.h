// The inner loops on vectors. Each adds in one fixed order, so every processor gives the same bits; a BLAS does not.
#pragma once

#include <cstddef>
#include <span>

namespace gatehouse {

double dot(std::span<const float> a, std::span<const float> b);
double dot(std::span<const float> a, std::span<const double> b);
double dot(std::span<const double> a, std::span<const double> b);
void addTo(std::span<double> sum, std::span<const float> term);
void addTo(std::span<float> sum, std::span<const float> term);
/// Replaces each x by e^−|x|, within two units in the last place. Nothing falls below e^−700.
void decay(std::span<double> values);

/// A panel holds this many vectors side by side: their first numbers, then their second numbers, and so on.
constexpr std::size_t panelWidth = 16;

/// The dot product of each of `rows` with each vector of `panel`. Row r's go to out[r × stride] and on.
void panelDots(std::span<const float* const> rows, std::span<const float> panel, float* out, std::size_t stride);

} // namespace gatehouse

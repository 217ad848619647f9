#pragma once

#include "mapper/src/spine/model/distinct_rows.h"
#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

// Turns a row of distances to the classes into probabilities, as Spine_model::sharpness describes.
void to_probabilities(std::span<double> row, double sharpness);

// Mixes the shares of the classes around the winner's nearest vertex into a score for each class, at this many units of
// score for a share of 1. The winner's stays the highest.
void mix_in_shares(std::span<double> scores, std::span<const double> shares, int winner, double unit = 1);

// The sharpness at which the mean confidence on these rows equals the accuracy on them. If they lie off the graphs'
// space, each has its squared distance from that.
double calibrate_sharpness(const Class_graphs& graphs, const Training_set& data, std::span<const Index> rows, Job& job,
                           std::span<const double> squared_heights = {});
// More rows than this are not read.
inline constexpr std::size_t max_calibration_rows = 1000;

// Each graph's Spine_graph::shares. The data's points are the distinct rows.
std::vector<Matrix<double>> class_shares(const Class_graphs& graphs, const Training_set& data,
                                         const Labelled_table& given, const Distinct_rows& distinct, Job& job);

}  // namespace Gudhi::ext::spine

#include "representations/src/heat/resolvents.h"

#include <complex>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

using Complex = std::complex<double>;

// The shifts are from the Caratheodory-Fejer approximation of degree 12, as in Trefethen, Weideman and Schmelzer
// (2006), one for each conjugate pair. The residues are a minimax fit to those.
struct Term {
  Complex shift, residue;
};
constexpr std::array<Term, 6> terms{{
    {{4.8274941052608868, 1.1939879525632717}, {23.598777565607922, 92.823327572658911}},
    {{4.2061248431169105, 3.5909206395555273}, {-37.571981840054264, -40.474591353832224}},
    {{2.9178691403771837, 6.0173457250060354}, {16.476522480175745, 5.5923830438645084}},
    {{0.85170760943520807, 8.5038325760428286}, {-2.6388243782767846, 0.36704795523427203}},
    {{-2.2359678334338504, 11.109296002804102}, {0.13714303077260753, -0.0768382307949671}},
    {{-6.9986875611222672, 13.995916510326987}, {-0.0016368674227408286, 0.0011627078096170251}},
}};

// A complex number for each term, laid out for the compiler to vectorise.
struct By_term {
  std::array<double, terms.size()> real{}, imaginary{};

  Complex operator[](std::size_t term) const { return {real[term], imaginary[term]}; }
  void set(std::size_t term, Complex value) {
    real[term] = value.real();
    imaginary[term] = value.imag();
  }
  void add(const By_term& other) {
    add_scaled(real, 1, other.real);
    add_scaled(imaginary, 1, other.imaginary);
  }
  void add_product(const By_term& a, const By_term& b) {
    By_term product;
    for (std::size_t term = 0; term < terms.size(); ++term) {
      product.real[term] = a.real[term] * b.real[term] - a.imaginary[term] * b.imaginary[term];
      product.imaginary[term] = a.real[term] * b.imaginary[term] + a.imaginary[term] * b.real[term];
    }
    add(product);
  }
};

// Inverts D - W + (z / t) D, for the weights W and degrees D, on the entries of its elimination alone.
//
// A pivot is the sum of its row's weights and of the row's excess over those, and is never found by a subtraction
// (as in Grassmann, Taksar and Heyman's elimination). So a light edge or a long time costs no accuracy.
class Selected_inverse {
 public:
  Selected_inverse(const Component& component, const Elimination& elimination, double time, Job& job)
      : later_(elimination.later),
        entries_(1, later_.start_of(later_.size())),
        pivots_(1, later_.size()),
        diagonal_(pivots_.values()),
        pulse_(job) {
    for (Index place = 0; place < later_.size(); ++place) {
      const Index row = elimination.rows[place];
      for (std::size_t term = 0; term < terms.size(); ++term)
        diagonal_[place].set(term, terms[term].shift * (component.degree(row) / time));
      component.for_each_entry(row, [&](Index column, double value) {
        if (elimination.places[column] < place) return;
        const auto found = std::ranges::lower_bound(later_[place], elimination.places[column]);
        const double weight = value * std::sqrt(component.degree(row)) * std::sqrt(component.degree(column));
        entries_of(place)[found - later_[place].begin()].real.fill(weight);
      });
    }
    for (Index place = 0; place < later_.size(); ++place) eliminate(place);
    for (auto place = static_cast<Index>(later_.size()); place-- > 0;) invert(place);
  }

  const By_term& diagonal(Index place) const { return diagonal_[place]; }

 private:
  std::span<By_term> entries_of(Index place) {
    return {entries_.data() + later_.start_of(place), later_[place].size()};
  }

  // Calls visit(a, b, entry) for each a < b in this place's list, with the entry that joins those two.
  template <class Visit>
  void for_each_pair(Index place, const Visit& visit) {
    const auto list = later_[place];
    for (std::size_t a = 0; a < list.size(); ++a) {
      pulse_();
      const auto others = later_[list[a]];
      const std::span<By_term> entries = entries_of(list[a]);
      auto found = others.begin();
      for (std::size_t b = a + 1; b < list.size(); ++b, ++found) {
        if (*found != list[b]) found = std::lower_bound(found, others.end(), list[b]);
        visit(a, b, entries[found - others.begin()]);
      }
    }
  }

  // Turns the place's weights into their shares of its pivot, and its excess into the pivot's inverse.
  void eliminate(Index place) {
    const std::span<By_term> shares = entries_of(place);
    scratch_.assign(shares.begin(), shares.end());
    const By_term excess = diagonal_[place];
    By_term pivot = excess;
    for (const By_term& weight : scratch_) pivot.add(weight);
    for (std::size_t term = 0; term < terms.size(); ++term) diagonal_[place].set(term, 1.0 / pivot[term]);
    for (std::size_t a = 0; a < shares.size(); ++a) {
      shares[a] = {};
      shares[a].add_product(scratch_[a], diagonal_[place]);
      diagonal_[later_[place][a]].add_product(shares[a], excess);
    }
    for_each_pair(place,
                  [&](std::size_t a, std::size_t b, By_term& weight) { weight.add_product(shares[a], scratch_[b]); });
  }

  // Takahashi's recurrence: the place's part of the inverse, from that of the later ones.
  void invert(Index place) {
    const std::span<By_term> shares = entries_of(place);
    scratch_.assign(shares.size(), {});
    for_each_pair(place, [&](std::size_t a, std::size_t b, const By_term& inverse) {
      scratch_[a].add_product(inverse, shares[b]);
      scratch_[b].add_product(inverse, shares[a]);
    });
    for (std::size_t a = 0; a < shares.size(); ++a) {
      scratch_[a].add_product(diagonal_[later_[place][a]], shares[a]);
      diagonal_[place].add_product(scratch_[a], shares[a]);
    }
    std::ranges::copy(scratch_, shares.begin());
  }

  const Adjacency& later_;
  Matrix<By_term> entries_, pivots_;
  std::span<By_term> diagonal_;
  std::vector<By_term> scratch_;
  Pulse pulse_;
};

}  // namespace

std::vector<double> heat_diagonal_by_resolvents(const Component& component, const Elimination& elimination, double time,
                                                Job& job) {
  const Selected_inverse inverse(component, elimination, time, job);
  std::vector<double> diagonal(component.size());
  for (Index row = 0; row < diagonal.size(); ++row) {
    for (std::size_t term = 0; term < terms.size(); ++term) {
      const Complex resolvent = inverse.diagonal(elimination.places[row])[term] / time * component.degree(row);
      diagonal[row] += (terms[term].residue * resolvent).real();
    }
    require(std::isfinite(diagonal[row]), "the diffusion time ", time,
            " and the ratio of the edge weights are together past the range of a double");
    // A signature is at least its limit, which is positive, and which an error of 4e-12 could hide.
    diagonal[row] = std::max(diagonal[row], std::numeric_limits<double>::min());
  }
  return diagonal;
}

}  // namespace Gudhi::ext

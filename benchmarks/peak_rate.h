#pragma once

// The multiply-adds of doubles that this core does in a second, on its widest vectors and with nothing to load.
double peak_rate();

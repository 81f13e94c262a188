// Symmetric matrices, stored as their lower triangle row by row.
#pragma once

#include <stddef.h>

static inline size_t triangle_size(int order) {
    return (size_t)order * (size_t)(order + 1) / 2;
}

static inline size_t triangle_index(int row, int column) {
    return row >= column ? triangle_size(row) + (size_t)column
                         : triangle_size(column) + (size_t)row;
}

// Replaces a positive definite matrix with its Cholesky factor.
void triangle_factor(double *matrix, int order);

// Solves in place, given the factor.
void triangle_solve(const double *factor, int order, double *vector);

// The product x'Mx.
double triangle_form(const double *matrix, int order, const double *vector);

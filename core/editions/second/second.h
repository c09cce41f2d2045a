#ifndef CORE_EDITIONS_SECOND_SECOND_H
#define CORE_EDITIONS_SECOND_SECOND_H

#include "core/editions/table/edition.h"

extern const edition second_edition;

extern const preset second_earth;

#endif

#include "model/effects/blob-shadow.h"

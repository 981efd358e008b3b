# Uses the raylib that pkg-config knows. For one that you built yourself: make RAYLIB=path/to/raylib/src
ifdef RAYLIB
RAYLIB_FLAGS = -I$(RAYLIB) $(RAYLIB)/libraylib.a -lX11 -ldl -pthread
else
RAYLIB_FLAGS = $(shell pkg-config --cflags --libs raylib)
endif
CFLAGS ?= -O2 -Wall

sconce-raylib: main.c sconce.h
	$(CC) -std=c99 $(CFLAGS) -o $@ main.c $(RAYLIB_FLAGS) -lm

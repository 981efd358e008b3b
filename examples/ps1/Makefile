# `make LEVEL=village.sps` builds viewer.exe, with that level inside.
CROSS = mipsel-linux-gnu-
SOURCES = start.S main.c hardware.c player.c scene.c sconce-ps1.c triangles.c

.PHONY: viewer.exe
viewer.exe:
	$(CROSS)gcc @compiler-flags $(if $(LEVEL),-DLEVEL='"$(LEVEL)"') -T viewer.ld $(SOURCES) -o viewer.elf
	$(CROSS)objcopy -O binary viewer.elf $@

# Builds what Debian does not ship: two test drivers, and a package of lgpio like Raspberry Pi's.
export DEBIAN_FRONTEND=noninteractive
kernel=$(ls /lib/modules)
apt-get install --yes --no-install-recommends \
    build-essential "linux-headers-$kernel" linux-source python3-dev swig xz-utils

mkdir /tmp/drivers
cd /tmp/drivers
tar --extract --file /usr/src/linux-source-*.tar.xz --transform 's|.*/||' --wildcards \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c' \
    '*/drivers/i2c/i2c-stub.c'
# gpio-sim needs irq_sim, which is written to be built in. A module cannot call irq_to_desc.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' irq_sim.c
mv gpio-sim.c lines.c
printf '%s\n' 'obj-m := gpio-sim.o i2c-stub.o' 'gpio-sim-y := lines.o irq_sim.o' > Kbuild
make -C "/lib/modules/$kernel/build" M="$PWD" modules
cp ./*.ko /mnt

mkdir -p /tmp/package/DEBIAN /mnt/packages
cd /tmp
python3 -m venv builder
# PYPI=1 links the C library in. Its source is older than C23's reading of empty parentheses.
PYPI=1 CFLAGS=-std=gnu17 builder/bin/pip install --no-binary lgpio \
    --target package/usr/lib/python3/dist-packages lgpio==0.2.2.0
cat > package/DEBIAN/control <<END
Package: python3-lgpio
Version: 0.2.2
Architecture: $(dpkg --print-architecture)
Maintainer: Feltwork
Description: lgpio, built for the boot test
END
dpkg-deb --build package /mnt/packages
cd /mnt/packages
dpkg-scanpackages . > Packages

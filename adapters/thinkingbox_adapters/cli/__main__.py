from thinkingbox_adapters.cli import main

if __name__ == "__main__":
    main()
